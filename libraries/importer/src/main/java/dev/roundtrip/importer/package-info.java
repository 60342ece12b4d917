/** Takes in a shop's files of orders, stock and products. */
@NullMarked
package dev.roundtrip.importer;

import org.jspecify.annotations.NullMarked;
