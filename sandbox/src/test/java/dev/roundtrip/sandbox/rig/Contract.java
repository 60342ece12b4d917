package dev.roundtrip.sandbox.rig;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.sandbox.Sandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;

/** Where a contract suite runs: in process, over HTTP, and at a test mode if it is given a key. */
public abstract class Contract {
  public enum Target {
    IN_PROCESS,
    OVER_HTTP,
    TEST_MODE
  }

  @TempDir protected static Path data;
  public static Step step;

  private static Target target;
  private static Rig rig;
  private static Host adapterHost;

  public static List<Target> targets(String provider) {
    return System.getenv(provider + "_TEST_KEY") == null
        ? List.of(Target.IN_PROCESS, Target.OVER_HTTP)
        : List.of(Target.values());
  }

  /**
   * The settings for a provider's test mode. A live key would move real money, so it is refused.
   */
  public static Settings testMode(String name, String provider, String testKey, String... more) {
    String key = System.getenv(provider + "_TEST_KEY");
    if (!key.matches(testKey)) {
      throw new IllegalArgumentException(provider + "_TEST_KEY is not a test key.");
    }
    String url =
        Optional.ofNullable(System.getenv(provider + "_TEST_URL"))
            .orElse(Settings.catalogue().get(name + ".url"));
    return Rig.settings(name, url, more).with(name + ".key", key);
  }

  public static void connect(
      Target to,
      Function<Sandbox, Step> inProcess,
      Function<Host, Step> adapter,
      Function<Rig, Settings> settings) {
    target = to;
    rig = new Rig(data.resolve(to.name()));
    adapterHost = Host.listen(settings.apply(rig), 0);
    step = to == Target.IN_PROCESS ? inProcess.apply(rig.sandbox) : adapter.apply(adapterHost);
  }

  /** Skips the rest of the test at a real provider, which has no faults to set and no ledger. */
  public static Rig sandbox() {
    assumeTrue(target != Target.TEST_MODE, "needs the sandbox");
    return rig;
  }

  /** Lets the sandbox's refunds settle. At a real provider the test has to wait. */
  public static void letTimePass() {
    rig.advance("1m");
  }

  public static ConditionFactory patiently() {
    return Awaitility.await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(target == Target.TEST_MODE ? 1000 : 20))
        .atMost(Duration.ofMinutes(target == Target.TEST_MODE ? 15 : 1));
  }

  @AfterEach
  protected void clearFaults() {
    rig.reset();
  }

  @AfterParameterizedClassInvocation(injectArguments = false)
  protected static void disconnect() {
    adapterHost.close();
    rig.close();
  }

  /** All pages of a step's listing as one. */
  public static Listing.Page listed(Step by, Instant from) {
    List<Listing.Effect> effects = new ArrayList<>();
    List<Listing.Change> changes = new ArrayList<>();
    for (String position = ""; position != null; ) {
      Listing.Page page =
          by.listing().orElseThrow().since(from, position).toCompletableFuture().join();
      effects.addAll(page.effects());
      changes.addAll(page.changes());
      position = page.next();
    }
    return new Listing.Page(effects, changes, null);
  }

  /** What the listing has of one job's order. */
  public static Listing.Page listed(Instant from, Job job) {
    Listing.Page all = listed(step, from);
    return new Listing.Page(
        all.effects().stream().filter(it -> it.orderId().equals(job.orderId())).toList(),
        all.changes().stream().filter(it -> it.orderId().equals(job.orderId())).toList(),
        null);
  }
}
