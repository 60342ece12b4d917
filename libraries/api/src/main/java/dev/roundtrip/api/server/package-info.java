/** What every server answers, and the sandbox's faults. */
@NullMarked
package dev.roundtrip.api.server;

import org.jspecify.annotations.NullMarked;
