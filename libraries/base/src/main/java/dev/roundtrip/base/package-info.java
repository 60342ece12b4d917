/** Settings, JSON, money, time and logs. */
@NullMarked
package dev.roundtrip.base;

import org.jspecify.annotations.NullMarked;
