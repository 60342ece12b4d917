/** What every page needs: routes, sign-in, forms and notices. */
@NullMarked
package dev.roundtrip.console.web;

import org.jspecify.annotations.NullMarked;
