/** Who a visitor is, and how many calls they may cause. */
@NullMarked
package dev.roundtrip.qa.visitors;

import org.jspecify.annotations.NullMarked;
