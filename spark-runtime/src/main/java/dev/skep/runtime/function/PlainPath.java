package dev.skep.runtime.function;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.Text;

/**
 * An XPath expression that only names elements, and perhaps ends in their text or an attribute. The JDK's evaluator builds
 * large tables for each document, which takes many times as long as parsing it.
 *
 * @param anywhere whether the first element may lie at any depth
 * @param last {@code text()}, or an attribute with its sign, or null for the elements themselves
 */
record PlainPath(
        boolean anywhere, List<String> elements, @Nullable String last) {
    private static final String NAME = "(?!(?:and|or|div|mod)\\b)[A-Za-z_]\\w*+";
    private static final Pattern SHAPE =
            Pattern.compile("(/{0,2})(%1$s(?:/%1$s){0,8})(?:/(text\\(\\)|@%1$s))?".formatted(NAME));
    private static final int DEEPEST = 100;

    static Optional<PlainPath> of(String path) {
        Matcher parts = SHAPE.matcher(path);
        return parts.matches()
                ? Optional.of(new PlainPath(
                        parts.group(1).length() == 2, List.of(parts.group(2).split("/")), parts.group(3)))
                : Optional.empty();
    }

    /** The nodes in the document's order, or null if it has name spaces or more than elements and plain text. */
    @Nullable
    List<Node> select(Document document) {
        List<Node> found = new ArrayList<>();
        return addBelow(document, 0, found) ? found : null;
    }

    private boolean addBelow(Node parent, int depth, List<Node> found) {
        for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Text text && node.getNodeType() == Node.TEXT_NODE) {
                if ("text()".equals(last) && leadsTo(parent)) {
                    found.add(text);
                }
            } else if (!(node instanceof Element element) || depth == DEEPEST || !isPlain(element)) {
                return false;
            } else {
                Node wanted = last == null
                        ? element
                        : last.startsWith("@") ? element.getAttributeNode(last.substring(1)) : null;
                if (wanted != null && leadsTo(element)) {
                    found.add(wanted);
                }
                if (!addBelow(element, depth + 1, found)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean leadsTo(Node element) {
        Node node = element;
        for (int i = elements.size() - 1; i >= 0; i--, node = node.getParentNode()) {
            if (!node.getNodeName().equals(elements.get(i))) {
                return false;
            }
        }
        return anywhere || node instanceof Document;
    }

    private static boolean isPlain(Element element) {
        NamedNodeMap attributes = element.hasAttributes() ? element.getAttributes() : null;
        for (int i = 0; attributes != null && i < attributes.getLength(); i++) {
            String name = attributes.item(i).getNodeName();
            if (name.contains(":") || name.startsWith("xmlns")) {
                return false;
            }
        }
        return !element.getNodeName().contains(":");
    }
}
