/** Reads tables as people save them, and writes ones that spreadsheets open safely. */
@NullMarked
package dev.roundtrip.tables;

import org.jspecify.annotations.NullMarked;
