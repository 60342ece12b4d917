/** HTTP and OpenAI's words end here. */
@NullMarked
package dev.roundtrip.qa.provider;

import org.jspecify.annotations.NullMarked;
