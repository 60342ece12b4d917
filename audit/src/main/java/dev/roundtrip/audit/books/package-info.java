/** The audit's own checks. They share no rule with the services, and do no I/O. */
@NullMarked
package dev.roundtrip.audit.books;

import org.jspecify.annotations.NullMarked;
