/** The service's routes. */
@NullMarked
package dev.roundtrip.qa.http;

import org.jspecify.annotations.NullMarked;
