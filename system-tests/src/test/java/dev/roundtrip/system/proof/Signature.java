package dev.roundtrip.system.proof;

import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.TimelineEntry;
import dev.roundtrip.runtime.step.rules.CallResult;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.runtime.step.rules.Progress;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Route;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All of a world that a rule or a promise can tell apart, which makes the search finite. A time
 * counts only as passed or not, an attempt as used or not, a cause as a cancellation or not.
 */
final class Signature {
  private static final List<String> REMEMBERED =
      List.of("CancelRequested", "CancelRefused", "Confirmed", "OrderCompleted");

  private final StringBuilder text = new StringBuilder(128);
  private final boolean withIds;

  private Signature(boolean withIds) {
    this.withIds = withIds;
  }

  /** Events' ids matter only while the order service lags, and has to put them in order. */
  static String of(World world, boolean withIds) {
    Signature signature = new Signature(withIds);
    signature.add(world.outage).add(world.hold == null ? null : world.hold.phase());
    signature.text.append(world.stock.levels().values().iterator().next().available());
    signature.story(world.story);
    world.stations.forEach(signature::station);
    world.mail.letters().forEach(signature::letter);
    return signature.text.toString();
  }

  private void story(OrderStory story) {
    add(story.status()).cause(story.cause());
    story.steps().forEach(state -> step(story.route(), state.step()).add(state.standing()));
    REMEMBERED.forEach(type -> add(Promises.told(story, type)));
    for (OrderStory.Early early : story.early()) {
      TimelineEntry entry = early.entry();
      cause(early.cause()).add(entry.standing());
      text.append(entry.type())
          .append(entry.sequence())
          .append(entry.causeStep())
          .append(entry.causeSequence());
    }
  }

  private void station(Station station) {
    text.append('|');
    add(station.goingForward() && !station.clock.isBefore(World.HOLD_EXPIRY));
    Progress progress = station.progress;
    if (progress == null) {
      return;
    }
    Provider provider = station.provider;
    add(provider.effect()).add(provider.strayEffect()).add(provider.listed());
    add(provider.attempt() > 0).add(provider.attempt() == progress.attempt());
    add(provider.strayUndo() > 0).add(provider.strayUndo() == progress.attempt());
    add(station.settled).add(station.undoFailed);
    add(progress.phase()).cause(progress.cause()).add(progress.deadline() == null);
    add(waitIsOver(station, station.clock));
    if (progress.undo() != null) {
      add(progress.undo().lateness())
          .add(progress.undo().refusable())
          .add(progress.undo().suspect())
          .add(progress.phase() == Phase.IN_DOUBT && progress.undo().settlement().isEmpty());
    }
    CallResult answer = station.answer;
    if (answer != null) {
      text.append(answer.outcome().getClass().getSimpleName());
      add(answer.operation()).add(waitIsOver(station, answer.sentAt()));
      add(
          answer.operation() == Operation.LOOK_UP
              && progress.phase() != Phase.IN_DOUBT
              && answer.sentAt().isBefore(progress.since()));
    }
    if (withIds) {
      text.append(progress.sequence()).append(progress.causeId());
    }
  }

  private void letter(Mail.Letter letter) {
    Event event = letter.event();
    text.append('|');
    step(event.route(), letter.reader()).step(event.route(), event.step());
    add(event.signal()).cause(event.cause());
    if (event.step().equals(Route.ORDER) || letter.reader().equals(Route.ORDER)) {
      add(event.standing()).text.append(event.type());
    }
    if (withIds) {
      text.append(event.sequence()).append(event.causeId());
    }
  }

  private static boolean waitIsOver(Station station, Instant time) {
    return station.waitsUntil().filter(until -> !time.isBefore(until)).isPresent();
  }

  private Signature step(Route route, String step) {
    text.append(route.steps().indexOf(step));
    return this;
  }

  private Signature cause(@Nullable Failure cause) {
    text.append(cause == null ? '-' : cause.cancellation() ? 'c' : 'f');
    return this;
  }

  private Signature add(@Nullable Enum<?> value) {
    text.append(value == null ? "-" : value.name()).append(' ');
    return this;
  }

  private Signature add(boolean value) {
    text.append(value ? '1' : '0');
    return this;
  }
}
