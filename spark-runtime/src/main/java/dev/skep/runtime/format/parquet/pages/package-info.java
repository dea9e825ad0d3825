/**
 * Decodes and encodes the pages of Parquet files with the usual encodings and nesting. The Parquet library compresses
 * them, and lays out the file.
 */
package dev.skep.runtime.format.parquet.pages;
