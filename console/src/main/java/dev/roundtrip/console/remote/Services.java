package dev.roundtrip.console.remote;

import dev.roundtrip.schemas.Route;
import java.util.function.Function;

/** The services, as one person may use them. */
public final class Services {
  private final Function<String, Remote> remotes;

  Services(Function<String, Remote> remotes) {
    this.remotes = remotes;
  }

  public Orders orders() {
    return new Orders(remotes.apply(Route.ORDER));
  }

  public Inventory inventory() {
    return new Inventory(remotes.apply(Route.INVENTORY));
  }

  /** Payment, shipping or a step that the shop has added. */
  public ProviderStep step(String name) {
    return new ProviderStep(remotes.apply(name));
  }

  public Payments payments() {
    return new Payments(remotes.apply(Route.PAYMENT));
  }

  public Labels labels() {
    return new Labels(remotes.apply(Route.SHIPPING));
  }

  public Questions questions() {
    return new Questions(remotes.apply("qa"));
  }

  public Costs costs() {
    return new Costs(remotes.apply("qa"));
  }

  public Imports imports() {
    return new Imports(remotes.apply(Route.INVENTORY), remotes.apply("qa"));
  }

  public SandboxFaults faults() {
    return new SandboxFaults(remotes.apply(Connections.SANDBOX));
  }
}
