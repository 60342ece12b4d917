package dev.roundtrip.benchmarks;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.questions.ChatApi;
import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.benchmarks.books.Bookkeeper;
import dev.roundtrip.benchmarks.books.Workload;
import dev.roundtrip.benchmarks.load.Driver;
import dev.roundtrip.benchmarks.load.Figures;
import dev.roundtrip.benchmarks.load.Load;
import dev.roundtrip.benchmarks.load.LoadRequest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code benchmarks/run questions}. */
@Command(
    name = "questions",
    description = "Measure cached answers. It starts dev, unless given --url.")
final class QuestionsBenchmark extends Benchmark {
  private static final int QUESTIONS = 1000;
  private static final int CONNECTIONS = 64;

  @Option(names = "--chat", description = "Ask as a program does, at /ai/v1.")
  boolean chat;

  @Override
  List<Integer> usualConnections() {
    return List.of(CONNECTIONS);
  }

  @Override
  void run(Settings server, Driver driver, List<Load> loads) throws IOException {
    Bookkeeper books = new Bookkeeper(server);
    requireSandbox(server, books);
    if (warmup > 0) {
      ask(driver, new Load(Load.Loop.CLOSED, CONNECTIONS), warmup);
    }
    for (Load load : loads) {
      long before = books.modelCalls();
      Instant began = Instant.now();
      Figures figures = ask(driver, load, seconds);
      long lifetimes =
          Duration.between(began, Instant.now()).dividedBy(server.duration("qa.ttl")) + 1;
      long calls = books.modelCalls() - before;
      report(
          chat ? "cached chats" : "cached questions",
          load,
          figures,
          calls >= QUESTIONS && calls <= QUESTIONS * lifetimes
              ? List.of()
              : List.of("%d different questions made %d model calls.".formatted(QUESTIONS, calls)));
    }
  }

  /** Asks new questions once each, and then measures them round and round. */
  private Figures ask(Driver driver, Load load, int seconds) {
    String product = Workload.newPrefix();
    List<LoadRequest> questions =
        IntStream.range(0, QUESTIONS).mapToObj(number -> requestOf(product, number)).toList();
    driver.deliver("qa", CONNECTIONS, questions.stream()).await();
    return driver
        .measure(
            "qa", load, Duration.ofSeconds(seconds), number -> questions.get(number % QUESTIONS))
        .figures();
  }

  private LoadRequest requestOf(String product, int number) {
    return chat
        ? LoadRequest.post(
            ChatApi.COMPLETE.path(),
            "{\"model\":\"sandbox\",\"messages\":[{\"role\":\"user\",\"content\":\"Does %s fit model %d?\"}]}"
                .formatted(product, number))
        : LoadRequest.post(
            QuestionApi.ASK.path(),
            "{\"productId\":\"%s\",\"question\":\"Does it fit model %d?\"}"
                .formatted(product, number));
  }

  /** A real model would charge for every question, so one goes first to see who answers it. */
  private static void requireSandbox(Settings server, Bookkeeper books) {
    long before = books.modelCalls();
    Client.of(server, "qa")
        .call(
            QuestionApi.ASK.with(
                new QuestionApi.NewQuestion(Workload.newPrefix(), "Does it fit?")));
    if (books.modelCalls() == before) {
      throw new BadInputException(
          "The sandbox's model did not answer the first question, so no more were asked.");
    }
  }
}
