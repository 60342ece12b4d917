package dev.roundtrip.qa.provider;

import static java.util.concurrent.CompletableFuture.failedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Settings;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The model's server, and the backup that stands in when it is down or throttled. */
public final class Models {
  /** Stands around each call, to hold it to the budget and to count it under its own model. */
  @FunctionalInterface
  public interface Booking {
    CompletableFuture<Completion> book(String model, Supplier<CompletableFuture<Completion>> call);
  }

  private record Backup(String model, ChatServer server) {}

  private final String model;
  private final ChatServer server;
  private final @Nullable Backup backup;
  private final CallLimit shoppers;

  /** Apart, because a program's call may keep its place for minutes. */
  private final CallLimit programs;

  public Models(Vertx vertx, Settings settings) {
    this.server = new ChatServer(vertx, settings, "qa.");
    this.model = settings.text("qa.model");
    this.backup = backupIn(vertx, settings);
    int maxCalls = settings.count("qa.max-calls");
    Duration maxWait = settings.duration("qa.timeout");
    this.shoppers = new CallLimit(maxCalls, maxWait);
    this.programs = new CallLimit(maxCalls, maxWait);
  }

  private static @Nullable Backup backupIn(Vertx vertx, Settings settings) {
    if (Stream.of("url", "key", "model").noneMatch(key -> settings.isSet("qa.backup." + key))) {
      return null;
    }
    // The first server's key goes to no other.
    boolean elsewhere = settings.isSet("qa.backup.url") || settings.isSet("qa.backup.key");
    return new Backup(
        settings.text("qa.backup.model"),
        elsewhere
            ? new ChatServer(
                vertx, settings.orElse("qa.backup.url", settings.text("qa.url")), "qa.backup.")
            : new ChatServer(vertx, settings, "qa."));
  }

  /** Waits for a turn before it books, so that waiting calls see what earlier ones have spent. */
  public CompletableFuture<Completion> call(
      ChatCall call, Booking booking, Consumer<JsonNode> chunks) {
    CallLimit limit = call.asker() == Asker.PROGRAM ? programs : shoppers;
    return limit.inTurn(
        call.asker() == Asker.SHOP,
        () ->
            backup == null || !call.model().equals(model)
                ? booking.book(call.model(), () -> server.call(call, true, chunks))
                : callEither(backup, call, booking, chunks));
  }

  private CompletableFuture<Completion> callEither(
      Backup second, ChatCall call, Booking booking, Consumer<JsonNode> chunks) {
    Supplier<CompletableFuture<Completion>> instead =
        () ->
            booking.book(
                second.model(), () -> second.server().call(call.to(second.model()), true, chunks));
    if (server.paused()) {
      return instead.get();
    }
    // Once readers have heard one model, another cannot go on for it.
    AtomicBoolean begun = new AtomicBoolean();
    return booking
        .book(model, () -> server.call(call, false, chunks.andThen(chunk -> begun.set(true))))
        .exceptionallyCompose(
            failure ->
                !begun.get()
                        && NoAnswerException.in(failure)
                            .filter(NoAnswerException::serverUnavailable)
                            .isPresent()
                    ? instead.get()
                    : failedFuture(failure));
  }
}
