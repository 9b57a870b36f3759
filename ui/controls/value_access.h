#pragma once

#include "ui/document.h"

namespace celsmith {

/// A value that a control shows and changes, wherever it lives.
struct ValueAccess {
    Document* document = nullptr;
    Port port;
    std::function<Value()> get;
    std::function<void(const Value&)> set;

    /// An input of a node. Reads as its default once the node is gone.
    static ValueAccess ofInput(Document& document, const Socket& input);
    /// One axis of this vector.
    ValueAccess component(int axis) const;
};

} // namespace celsmith
