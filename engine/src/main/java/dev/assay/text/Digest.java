package dev.assay.text;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The digests that every JDK has. */
public enum Digest {
    MD5("MD5"),
    SHA_256("SHA-256");

    private final String algorithm;

    @SuppressWarnings("ImmutableEnumChecker") // It only spares looking the algorithm up for each text.
    private final ThreadLocal<MessageDigest> reused = ThreadLocal.withInitial(this::start);

    Digest(String algorithm) {
        this.algorithm = algorithm;
    }

    /** A new digest to feed piece by piece, for one thread. */
    public MessageDigest start() {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException missing) {
            throw new IllegalStateException("Every JDK has " + algorithm, missing);
        }
    }

    /** The digest of a text's UTF-8 bytes, in lower-case hexadecimal digits. */
    public String hex(String text) {
        return HexFormat.of().formatHex(reused.get().digest(text.getBytes(StandardCharsets.UTF_8)));
    }
}
