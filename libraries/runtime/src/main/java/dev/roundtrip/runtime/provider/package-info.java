/** What the adapters of real providers share: HTTP, and what its failures mean. */
@NullMarked
package dev.roundtrip.runtime.provider;

import org.jspecify.annotations.NullMarked;
