#pragma once

#include "ui/document/document.h"

namespace celsmith {

/// A value that a control shows and changes, wherever it lives.
struct ValueAccess {
    Document* document = nullptr;
    Port port;
    std::function<Value()> get;
    std::function<void(const Value&)> set;

    std::optional<Socket> input; ///< Where it is a whole input of a node.

    /// An input of a node. Reads as its default once the node is gone. Setting it sets it on `peers` too.
    static ValueAccess ofInput(Document& document, const Socket& input, const QStringList& peers = {});
    /// One axis of this vector.
    ValueAccess component(int axis) const;
};

} // namespace celsmith
