/** {@code roundtrip backup} and {@code roundtrip restore}. */
@NullMarked
package dev.roundtrip.cli.backup;

import org.jspecify.annotations.NullMarked;
