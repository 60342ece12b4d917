package dev.roundtrip.examples.fraud;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.serve.ServiceMain;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.StepService;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Order;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletionStage;

/** Approves small orders, rejects huge ones, and waits for a person to decide the rest. */
public record FraudCheck(Path reviews) implements Step {
  private static final long REVIEW_FROM = 50_000;
  private static final long REJECT_FROM = 1_000_000;

  public static void main(String[] arguments) {
    ServiceMain.run(arguments, FraudCheck::on);
  }

  public static StepService on(Host host) {
    FraudCheck check = new FraudCheck(Path.of(host.settings().text("state.dir"), "reviews"));
    return StepService.added(host, "fraud", check)
        .withRoutes(api -> api.post("/reviews/{id}/{decision}", Access.OPERATE, check::review));
  }

  @Override
  public CompletionStage<Outcome> prepare(Work work, Order order) {
    boolean huge = order.amount() >= REJECT_FROM;
    return (huge ? new Outcome.Refused("FRAUD", "too_large") : new Outcome.Open(Map.of())).now();
  }

  @Override
  public CompletionStage<Outcome> execute(Work work, Order order) {
    return lookUp(work);
  }

  @Override
  public CompletionStage<Outcome> lookUp(Work work) {
    boolean small = work.context().amount() < REVIEW_FROM;
    return switch (small ? "approve" : decision(work.orderId(), "")) {
      case "approve" -> new Outcome.Done(Map.of()).now();
      case "reject" -> new Outcome.Refused("FRAUD", "by_reviewer").now();
      default -> new Outcome.Pending(Map.of()).now();
    };
  }

  @Override
  public CompletionStage<Outcome> abandon(Work work) {
    return new Outcome.Refused("FRAUD", "too_late").now(); // Nothing more is waited for.
  }

  @Override
  public CompletionStage<Outcome> compensate(Work work) {
    return new Outcome.Undone(Map.of()).now(); // An approval leaves nothing to take back.
  }

  private CompletionStage<Reply> review(Request request) {
    String wanted = request.id("decision");
    if (!wanted.matches("approve|reject")) {
      throw Problem.invalid("decision", "must be approve or reject");
    } else if (!decision(request.id("id"), wanted).equals(wanted)) {
      throw new Problem(409, "This order has been decided the other way.");
    }
    return Reply.ok(Map.of("decision", wanted)).now();
  }

  /** The first decision given stands. It is a file, so that it outlives a restart. */
  private synchronized String decision(String orderId, String given) {
    Path file = reviews.resolve(UUID.nameUUIDFromBytes(orderId.getBytes(UTF_8)).toString());
    try {
      if (file.toFile().length() == 0 && !given.isEmpty()) {
        Files.writeString(Files.createDirectories(reviews).resolve(file.getFileName()), given);
      }
      return Files.exists(file) ? Files.readString(file) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
