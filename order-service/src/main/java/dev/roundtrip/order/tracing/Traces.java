package dev.roundtrip.order.tracing;

import dev.roundtrip.avro.Dispatched;
import dev.roundtrip.avro.OrderCancelled;
import dev.roundtrip.avro.OrderCompleted;
import dev.roundtrip.avro.OrderFailed;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.base.Texts;
import dev.roundtrip.order.kafka.OrderChangeListener;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.order.rules.StoryEvent;
import dev.roundtrip.order.rules.TimelineEntry;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.exporter.otlp.http.trace.OtlpHttpSpanExporter;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.IdGenerator;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each event is a span of the service that wrote it, from its cause's time to its own. The order
 * service hears every event, so it reports them all. Ids are hashes of the order's and the event's,
 * so a refund weeks later joins the same trace, and nothing is passed along with the events.
 */
public final class Traces implements OrderChangeListener, AutoCloseable {
  private static final int MAX_QUEUED_SPANS = 32_768;

  /** The SDK asks for the ids of the span that is being started. */
  private final class NextIds implements IdGenerator {
    @Override
    public String generateTraceId() {
      return traceId;
    }

    @Override
    public String generateSpanId() {
      return spanId;
    }
  }

  private final SpanProcessor exporter;
  private final Map<String, Tracer> tracers = new HashMap<>();
  private String traceId = "";
  private String spanId = "";

  private Traces(Settings settings) {
    var otlp =
        OtlpHttpSpanExporter.builder()
            .setEndpoint(
                settings.url("tracing.url").toString().replaceFirst("/v1/traces$", "")
                    + "/v1/traces");
    for (String header : settings.list("tracing.headers")) {
      if (!header.matches("[\\w-]+=[ -~]+")) {
        throw new BadInputException(
            "tracing.headers must be a list such as name=value,name=value.");
      }
      otlp.addHeader(header.split("=", 2)[0], header.split("=", 2)[1]);
    }
    this.exporter =
        BatchSpanProcessor.builder(otlp.build())
            .setMaxQueueSize(MAX_QUEUED_SPANS)
            .setScheduleDelay(Duration.ofSeconds(1))
            .build();
  }

  public static Optional<Traces> ifSetUp(Settings settings) {
    return settings.optional("tracing.url").map(url -> new Traces(settings));
  }

  @Override
  public void changed(PartitionContext partition, @Nullable OrderStory before, OrderStory after) {
    int told = before == null ? 0 : before.events().size();
    if (after.events().size() > told) {
      partition.afterCommit(() -> report(after, told));
    }
  }

  private synchronized void report(OrderStory story, int from) {
    traceId = Texts.digest(story.orderId());
    List<TimelineEntry> timeline = story.events().stream().map(StoryEvent::entry).toList();
    int end =
        IntStream.range(0, timeline.size())
            .filter(at -> ends(timeline.get(at)))
            .findFirst()
            .orElse(-1);
    timeline.subList(from, timeline.size()).forEach(entry -> reportEvent(story, timeline, entry));
    if (end >= from) {
      spanId = rootId();
      Span root =
          span(story, Route.ORDER, "order", story.context().placedAt())
              .setNoParent()
              .setAttribute("order.status", story.status().name())
              .startSpan();
      root.setStatus(story.status() == Status.FAILED ? StatusCode.ERROR : StatusCode.UNSET);
      root.end(timeline.get(end).time());
    }
  }

  private static boolean ends(TimelineEntry entry) {
    return entry.is(OrderCompleted.class)
        || entry.is(OrderFailed.class)
        || entry.is(OrderCancelled.class)
        || entry.is(Dispatched.class);
  }

  private void reportEvent(OrderStory story, List<TimelineEntry> timeline, TimelineEntry entry) {
    Optional<TimelineEntry> cause =
        timeline.stream()
            .filter(other -> other.named(entry.causeStep(), entry.causeSequence()))
            .findFirst();
    String parentId = cause.map(found -> spanId(story, found)).orElse(rootId());
    SpanContext parent =
        SpanContext.create(traceId, parentId, TraceFlags.getSampled(), TraceState.getDefault());
    // What a person asked for took no time of ours, and another machine's clock may be ahead.
    Instant start =
        cause
            .map(TimelineEntry::time)
            .filter(time -> entry.by() == null && time.isBefore(entry.time()))
            .orElse(entry.time());
    spanId = spanId(story, entry);
    Span span =
        span(story, entry.writer(), entry.type(), start)
            .setParent(Context.root().with(Span.wrap(parent)))
            .startSpan();
    if (entry.trouble() != null) {
      span.setStatus(StatusCode.ERROR, entry.trouble());
    }
    span.end(entry.time());
  }

  private SpanBuilder span(OrderStory story, String step, String name, Instant start) {
    return tracers
        .computeIfAbsent(step, this::tracer)
        .spanBuilder(name)
        .setStartTimestamp(start)
        .setAttribute("order.id", story.orderId());
  }

  private Tracer tracer(String step) {
    return SdkTracerProvider.builder()
        .setResource(
            Resource.create(
                Attributes.of(AttributeKey.stringKey("service.name"), step + "-service")))
        .setIdGenerator(new NextIds())
        .addSpanProcessor(exporter)
        .build()
        .get("roundtrip");
  }

  private String rootId() {
    return traceId.substring(16);
  }

  private static String spanId(OrderStory story, TimelineEntry entry) {
    return Texts.digest(Event.id(story.orderId(), entry.step(), entry.sequence())).substring(16);
  }

  @Override
  public void close() {
    exporter.close();
  }
}
