/** What the shop has said: its products, quick replies, prices and budget. */
@NullMarked
package dev.roundtrip.qa.catalog;

import org.jspecify.annotations.NullMarked;
