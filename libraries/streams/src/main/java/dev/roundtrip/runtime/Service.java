package dev.roundtrip.runtime;

import dev.roundtrip.runtime.http.Api;
import java.util.Optional;

/** One deployable part of Roundtrip. A {@link Host} runs one or several. */
public interface Service extends AutoCloseable {
  /** As {@code roundtrip serve} names it. */
  String name();

  /** Adds its routes and begins its work. It need not be ready when this returns. */
  void start(Api api);

  /** Why it cannot do its work now, if it cannot. */
  Optional<String> notReady();

  /** Whether it is ready, or waits only for somebody outside Roundtrip and has said so. */
  default boolean started() {
    return notReady().isEmpty();
  }

  /** Whether the other services of its process call it directly, so that it has to outlast them. */
  default boolean closesLast() {
    return false;
  }

  /** Finishes what is in hand and stops. */
  @Override
  void close();
}
