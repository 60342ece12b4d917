package dev.roundtrip.audit.topics;

import dev.roundtrip.audit.log.Position;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A corrupt record that one or more services passed over.
 *
 * @param number the offset of its first report among the dead letters
 * @param origin where the record is
 * @param readers the services that reported it
 * @param bytes the size of the copy; a record that is huge or may be personal is not copied
 * @param resent where it was sent again, if it was
 */
public record DeadLetter(
    long number,
    Instant time,
    Position origin,
    @Nullable String key,
    String error,
    List<String> readers,
    int bytes,
    @Nullable String resent) {}
