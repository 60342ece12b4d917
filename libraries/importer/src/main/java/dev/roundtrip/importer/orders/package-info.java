/** Turns a shop's file into orders. Nothing here talks to a service. */
@NullMarked
package dev.roundtrip.importer.orders;

import org.jspecify.annotations.NullMarked;
