package dev.roundtrip.runtime.http;

import java.util.concurrent.CompletionStage;

/**
 * Answers one route. It runs on any of the HTTP threads, so it must not block. It may throw a
 * {@link Problem}.
 */
@FunctionalInterface
public interface Endpoint {
  CompletionStage<Reply> answer(Request request);
}
