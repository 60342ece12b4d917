package dev.roundtrip.api.server;

import dev.roundtrip.api.Operation;

/** Makes the sandbox's providers misbehave. */
public final class FaultApi {
  public static final Operation<Void, FaultSettings> READ =
      Operation.get("readFaults", "/sandbox/faults", "The faults in force", FaultSettings.class);
  public static final Operation<FaultSettings, FaultSettings> REPLACE =
      Operation.put(
          "replaceFaults",
          "/sandbox/faults",
          "Replace every fault",
          FaultSettings.class,
          FaultSettings.class);

  private FaultApi() {}
}
