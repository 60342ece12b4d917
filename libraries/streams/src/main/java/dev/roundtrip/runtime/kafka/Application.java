package dev.roundtrip.runtime.kafka;

import java.util.List;

/**
 * The stages that share one consumer group, as a {@link Rebuild} needs them. It makes none of their
 * workers, so a service can describe itself without a port or a provider.
 *
 * @param name the group's, without the shop's prefix, such as {@code payment-service}
 */
public record Application(String name, List<Stage<?>> stages) {
  /** That of the {@link StreamsService} with this name. */
  public static Application ofService(String service, List<Stage<?>> stages) {
    return new Application(service + "-service", stages);
  }
}
