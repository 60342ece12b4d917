package dev.roundtrip.console.remote;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.http.HttpMethod;
import java.util.Map;

/** How the sandbox's providers misbehave. */
public final class SandboxFaults {
  private static final String PATH = "/sandbox/faults";

  private final Remote remote;

  SandboxFaults(Remote remote) {
    this.remote = remote;
  }

  /** By operation, each with its {@code mode}. */
  public ObjectNode inForce() {
    return remote.get(PATH, ObjectNode.class).get();
  }

  /** Leaves the other operations as they are. */
  public void set(String operation, String mode) {
    ObjectNode faults = inForce();
    faults.putObject(operation).put("mode", mode);
    remote.change(HttpMethod.PUT, PATH, faults);
  }

  public void clear() {
    remote.change(HttpMethod.PUT, PATH, Map.of());
  }
}
