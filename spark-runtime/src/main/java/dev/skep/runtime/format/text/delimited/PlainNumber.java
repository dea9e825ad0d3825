package dev.skep.runtime.format.text.delimited;

/** Reads the usual spelling of a number: perhaps a minus sign, then up to 18 digits with perhaps a point among them. */
final class PlainNumber {
    static final int MAX_DIGITS = 18;

    boolean negative;
    long digits;
    int scale;

    /** False for any other spelling, which may yet be a number. */
    boolean read(byte[] input, int start, int end) {
        negative = start < end && input[start] == '-';
        int first = negative ? start + 1 : start;
        int point = -1;
        long total = 0;
        for (int at = first; at < end; at++) {
            int digit = input[at] - '0';
            if (digit >= 0 && digit <= 9) {
                total = total * 10 + digit;
            } else if (input[at] == '.' && point < 0) {
                point = at;
            } else {
                return false;
            }
        }
        int count = end - first - (point < 0 ? 0 : 1);
        digits = total;
        scale = point < 0 ? 0 : end - point - 1;
        return count > 0 && count <= MAX_DIGITS;
    }
}
