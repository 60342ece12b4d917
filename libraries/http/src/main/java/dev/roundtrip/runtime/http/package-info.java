/** Routes, requests, errors and who may call what. */
@NullMarked
package dev.roundtrip.runtime.http;

import org.jspecify.annotations.NullMarked;
