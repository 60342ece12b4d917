package dev.roundtrip.benchmarks;

import dev.roundtrip.api.UnreachableException;
import dev.roundtrip.benchmarks.FaultSchedule.Fault;
import dev.roundtrip.benchmarks.ServicesApart.Instance;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.admin.TransactionListing;

/** Carries out one fault, from its start until the victim is left to recover. */
final class FaultInjector {
  /** On both sides of a service's session and transaction timeouts. */
  private static final int MIN_SPELL_MS = 2000;

  private static final int MAX_SPELL_MS = 11_000;
  private static final List<Duration> CLOCK_STEPS =
      List.of(
          Duration.ofMinutes(-1), Duration.ofMinutes(1), Duration.ofHours(-2), Duration.ofHours(2));

  /** Long enough for the broker to come back from faults of its own. */
  private static final Duration MAX_KAFKA_WAIT = Duration.ofMinutes(5);

  private static final long BETWEEN_TRIES_MS = 500;

  /** A request to Kafka, which says whether it had its effect. */
  private interface Attempt {
    boolean on(Admin admin) throws ExecutionException, InterruptedException;
  }

  private final ServicesApart deployment;
  private final Kafka kafka;
  private final Fault fault;
  private final Random random;

  FaultInjector(ServicesApart deployment, Fault fault) {
    this.deployment = deployment;
    this.kafka = new Kafka(deployment.settings());
    this.fault = fault;
    this.random = new Random(fault.seed());
  }

  /** Says what it did. */
  String inject() throws IOException, InterruptedException {
    ServerProcess server =
        fault.target().equals(FaultSchedule.BROKER) ? deployment.broker() : instance().server();
    return switch (fault.kind()) {
      case KILL -> {
        server.kill();
        server.restart();
        yield "killed " + server.name();
      }
      case TERM -> {
        server.terminate();
        server.restart();
        yield "stopped " + server.name();
      }
      case FREEZE -> {
        server.freeze();
        long seconds = waitASpell();
        server.thaw();
        yield "froze %s for %d s".formatted(server.name(), seconds);
      }
      case FENCE -> fence();
      case OLD_DISK -> putOldDiskBack(server, instance().disk());
      case DAMAGED_DISK -> {
        server.kill();
        String damage = instance().disk().damage(random);
        server.restart();
        yield "damaged the disk of %s: %s".formatted(server.name(), damage);
      }
      case LOST_OFFSETS -> loseOffsets();
      case CLOCK -> stepClock(instance());
    };
  }

  private String stepClock(Instance instance) throws IOException, InterruptedException {
    Duration step = CLOCK_STEPS.get(random.nextInt(CLOCK_STEPS.size()));
    // A process that starts during the step has no way to know that its clock is wrong.
    instance.awaitReady();
    instance.clock().set(step);
    long seconds = waitASpell();
    instance.clock().set(Duration.ZERO);
    return "set the clock of %s off by %d min for %d s"
        .formatted(instance.server().name(), step.toMinutes(), seconds);
  }

  private String putOldDiskBack(ServerProcess server, Disk disk)
      throws IOException, InterruptedException {
    if (!disk.hasOlderCopy()) {
      server.freeze();
      // The signal takes a moment to reach every thread.
      Thread.sleep(BETWEEN_TRIES_MS);
      disk.copyAside();
      server.thaw();
      waitASpell();
    }
    server.kill();
    disk.swap();
    server.restart();
    return "put an old disk back in " + server.name();
  }

  private String fence() throws InterruptedException {
    untilDone(
        admin -> {
          List<String> producers =
              admin.listTransactions().all().get().stream()
                  .map(TransactionListing::transactionalId)
                  .filter(id -> id.startsWith(group() + "-"))
                  .toList();
          admin.fenceProducers(producers).all().get();
          return !producers.isEmpty();
        });
    return "fenced the producers of " + fault.target();
  }

  /** Kafka deletes only a group that has no members, so the whole service goes down for it. */
  private String loseOffsets() throws IOException, InterruptedException {
    List<Instance> instances = deployment.instancesOf(fault.target());
    instances.forEach(each -> each.server().kill());
    untilDone(
        admin -> {
          // An earlier try may have deleted it and lost the answer.
          if (admin.listGroups().all().get().stream()
              .noneMatch(each -> each.groupId().equals(group()))) {
            return true;
          }
          if (!admin.describeConsumerGroups(List.of(group())).all().get().values().stream()
              .allMatch(each -> each.members().isEmpty())) {
            admin
                .removeMembersFromConsumerGroup(
                    group(), new RemoveMembersFromConsumerGroupOptions())
                .all()
                .get();
          }
          admin.deleteConsumerGroups(List.of(group())).all().get();
          return true;
        });
    for (Instance each : instances) {
      each.server().restart();
    }
    return "deleted the offsets of " + fault.target();
  }

  private void untilDone(Attempt attempt) throws InterruptedException {
    Instant givesUp = Instant.now().plus(MAX_KAFKA_WAIT);
    String trouble = "it had no effect";
    try (Admin admin = kafka.admin()) {
      while (Instant.now().isBefore(givesUp)) {
        try {
          if (attempt.on(admin)) {
            return;
          }
        } catch (ExecutionException e) {
          trouble = e.toString();
        }
        Thread.sleep(BETWEEN_TRIES_MS);
      }
    }
    throw new UnreachableException(
        "The fault %s could not be made in %s: %s"
            .formatted(fault.kind(), fault.target(), trouble));
  }

  private String group() {
    return kafka.named(fault.target() + "-service");
  }

  private Instance instance() {
    return deployment.instancesOf(fault.target()).get(fault.copy());
  }

  /** Returns how many seconds it was. */
  private long waitASpell() throws InterruptedException {
    int millis = random.nextInt(MIN_SPELL_MS, MAX_SPELL_MS);
    Thread.sleep(millis);
    return millis / 1000;
  }
}
