/** The shipping step on EasyPost. HTTP and EasyPost's words end here. */
@NullMarked
package dev.roundtrip.shipping.provider;

import org.jspecify.annotations.NullMarked;
