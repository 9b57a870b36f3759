#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace celsmith {

/// One end of a wire that is being drawn.
struct LooseEnd {
    Socket socket;
    bool isOutput = false;
    /// The wire that was picked up by its other end, and goes when this one lands.
    std::optional<Wire> replaces;
};

/// Something that the menus can add.
struct NodeChoice {
    const NodeType* type = nullptr;
    QString label;
    QString source;                    ///< Its category, or the library.
    std::shared_ptr<const Look> saved; ///< For a group from the library, its file.
};

/// Our nodes, the artist's and the studio's, the look's groups, and the library's.
std::vector<NodeChoice> nodeChoices(const Document& document);

/// Opens the search, and adds the chosen node at `position`. With `end`, offers only what fits it, and wires it.
void offerNodes(Document& document, QWidget* host, QPoint screenPoint, QPoint position,
                const std::optional<LooseEnd>& end = {});

/// Wires `end` to `port` of `node`. With no port, takes the only one that fits or asks which.
void landWire(Document& document, QWidget* host, const LooseEnd& end, const QString& node, const QString& port = {});

/// Wired to the rig.
void addLight(Document& document, const QString& typeId);
/// A point light that stands in the world, a hand's breadth off that surface.
void addLampAt(Document& document, const Hit& hit);
/// To the open canvas if it fits there; or else to the top one or the current material.
void addToItsCanvas(Document& document, const NodeChoice& choice);

void copySelection(Document& document);
void paste(Document& document, QPoint position);
void deleteSelection(Document& document);
void duplicateSelection(Document& document);
void toggleBypass(Document& document, const QStringList& ids);

} // namespace celsmith
