package dev.roundtrip.qa.http;

import dev.roundtrip.api.Operation;
import dev.roundtrip.qa.kafka.Follower;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Endpoint;
import dev.roundtrip.runtime.http.Problem;

/** Adds routes that answer 503 until the catalog is read, since half of it gives wrong answers. */
public record Routes(Api api, Follower follower) {
  void add(Operation<?, ?> operation, Access access, Endpoint endpoint) {
    api.serve(operation, access, onceRead(endpoint));
  }

  Endpoint onceRead(Endpoint endpoint) {
    return request -> {
      if (!follower.caughtUp()) {
        throw new Problem(503, "The qa service is still reading its catalog.");
      }
      return endpoint.answer(request);
    };
  }
}
