package dev.roundtrip.console.remote;

import dev.roundtrip.api.server.FaultApi;
import dev.roundtrip.api.server.FaultSettings;

/** How the sandbox's providers misbehave. */
public final class SandboxFaults {
  private final Remote remote;

  SandboxFaults(Remote remote) {
    this.remote = remote;
  }

  public FaultSettings inForce() {
    return remote.fetch(FaultApi.READ.of()).get();
  }

  /** Leaves the other operations as they are. */
  public void set(String operation, String mode) {
    remote.change(FaultApi.REPLACE.with(inForce().mode(operation, mode)));
  }

  public void clear() {
    remote.change(FaultApi.REPLACE.with(new FaultSettings()));
  }
}
