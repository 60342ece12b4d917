package dev.roundtrip.order.rules;

import com.fasterxml.jackson.annotation.JsonFormat;
import org.jspecify.annotations.Nullable;

/**
 * An event, with what it is about.
 *
 * @param part the id of a parcel or a change
 * @param after how many of the checkout's events were told before it
 * @param amount the money that a part's event is about. {@link Balance} knows that of the
 *     checkout's
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record StoryEvent(
    TimelineEntry entry, @Nullable String part, int after, @Nullable Long amount) {}
