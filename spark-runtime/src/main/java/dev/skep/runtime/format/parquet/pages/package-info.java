/** Decodes the pages of Parquet files with the usual encodings and nesting. The Parquet library finds and unpacks them. */
package dev.skep.runtime.format.parquet.pages;
