/** Matches the plainer regular expressions on bytes, with the matches that java.util.regex finds in the decoded text. */
package dev.skep.runtime.value.regex;
