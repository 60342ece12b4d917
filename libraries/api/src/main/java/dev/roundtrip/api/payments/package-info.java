/** What a storefront needs to let a buyer pay. */
@NullMarked
package dev.roundtrip.api.payments;

import org.jspecify.annotations.NullMarked;
