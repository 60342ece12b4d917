/** The commands that read Kafka directly: audit and topics. */
@NullMarked
package dev.roundtrip.cli.audit;

import org.jspecify.annotations.NullMarked;
