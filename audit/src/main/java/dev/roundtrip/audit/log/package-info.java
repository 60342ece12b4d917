/** The stored records: in Kafka, or in an archive taken from it. */
@NullMarked
package dev.roundtrip.audit.log;

import org.jspecify.annotations.NullMarked;
