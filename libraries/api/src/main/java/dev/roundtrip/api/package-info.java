/**
 * Roundtrip's HTTP interface: its operations, the record of each request and answer, and a client.
 */
@NullMarked
package dev.roundtrip.api;

import org.jspecify.annotations.NullMarked;
