/** The providers as steps in this process, with no HTTP between. */
@NullMarked
package dev.roundtrip.sandbox.local;

import org.jspecify.annotations.NullMarked;
