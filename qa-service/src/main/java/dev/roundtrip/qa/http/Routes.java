package dev.roundtrip.qa.http;

import dev.roundtrip.qa.kafka.Follower;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Endpoint;
import dev.roundtrip.runtime.http.Problem;
import io.vertx.core.http.HttpMethod;

/** Adds routes that answer 503 until the catalog is read, since half of it gives wrong answers. */
public record Routes(Api api, Follower follower) {
  void add(HttpMethod method, String path, Access access, Endpoint endpoint) {
    api.route(
        method,
        path,
        access,
        request -> {
          if (!follower.caughtUp()) {
            throw new Problem(503, "The qa service is still reading its catalog.");
          }
          return endpoint.answer(request);
        });
  }
}
