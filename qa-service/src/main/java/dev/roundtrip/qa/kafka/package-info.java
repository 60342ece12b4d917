/** The catalog and the ledger, as Kafka keeps them. */
@NullMarked
package dev.roundtrip.qa.kafka;

import org.jspecify.annotations.NullMarked;
