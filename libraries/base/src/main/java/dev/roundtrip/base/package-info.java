/** Settings, JSON, money and time. */
@NullMarked
package dev.roundtrip.base;

import org.jspecify.annotations.NullMarked;
