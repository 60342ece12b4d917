/** The commands that run servers. */
@NullMarked
package dev.roundtrip.cli.server;

import org.jspecify.annotations.NullMarked;
