/** What sharing calls would have saved, from an old log. */
@NullMarked
package dev.roundtrip.qa.logs;

import org.jspecify.annotations.NullMarked;
