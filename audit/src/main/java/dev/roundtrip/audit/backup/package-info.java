/** Copies the whole record into an archive while the services run, and back into Kafka. */
@NullMarked
package dev.roundtrip.audit.backup;

import org.jspecify.annotations.NullMarked;
