package dev.roundtrip.runtime.kafka;

import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A service that is one Kafka Streams application, named after it. */
public abstract class StreamsService implements Service {
  private final Host host;
  private final String name;
  private volatile @Nullable StreamsApp app;

  protected StreamsService(Host host, String name) {
    this.host = host;
    this.name = name;
  }

  protected final StreamsApp run(List<Stage<?>> stages) {
    StreamsApp started = StreamsApp.start(host, name + "-service", stages);
    app = started;
    return started;
  }

  protected final Host host() {
    return host;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public Optional<String> notReady() {
    StreamsApp started = app;
    return started == null ? Optional.of("starting") : started.notReady();
  }

  @Override
  public void close() {
    Optional.ofNullable(app).ifPresent(StreamsApp::close);
  }
}
