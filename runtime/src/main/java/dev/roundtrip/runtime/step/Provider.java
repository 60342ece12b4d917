package dev.roundtrip.runtime.step;

import dev.roundtrip.runtime.kafka.Kafka;
import dev.roundtrip.runtime.step.rules.Operation;
import java.util.Optional;

/**
 * Everything between a planned call and the {@link Step} that makes it. All partitions share it.
 */
final class Provider implements AutoCloseable {
  final Step step;
  final Dispatcher dispatcher;
  final DetailsShelf details;

  Provider(String name, Step step, Kafka kafka) {
    this.step = step;
    this.dispatcher = new Dispatcher(name, step.limits());
    this.details = new DetailsShelf(kafka);
  }

  /** Queues a call that needs the order's details, once they are to hand. */
  void sendForward(Call call, Work work, int partition, long detailsOffset) {
    var unused =
        details
            .get(work.orderId(), partition, detailsOffset)
            .whenComplete(
                (order, unavailable) -> {
                  if (unavailable == null) {
                    dispatcher.submit(
                        call,
                        () ->
                            call.operation == Operation.PREPARE
                                ? step.prepare(work, order)
                                : step.execute(work, order));
                  } else if (call.claim()) {
                    call.onEnd.accept(Optional.empty());
                  }
                });
  }

  void send(Call call, Work work) {
    dispatcher.submit(
        call,
        () ->
            switch (call.operation) {
              case COMPENSATE -> step.compensate(work);
              case ABANDON -> step.abandon(work);
              case LOOK_UP -> step.lookUp(work);
              case EXECUTE, PREPARE ->
                  throw new IllegalStateException(call.operation + " needs details");
            });
  }

  @Override
  public void close() {
    dispatcher.close();
    details.close();
  }
}
