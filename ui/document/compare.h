#pragma once

#include "render/view/comparison.h"

#include <QObject>

namespace celsmith {

class Document;

/// What the two sides of the split view show, and how.
class Compare : public QObject {
    Q_OBJECT

public:
    struct Side {
        enum Source { Imported, Live, Saved, OfSnapshot, File, Image, OfVariant };

        Source source = Live;
        QString name; ///< Of the snapshot, the file or the variant.
        std::shared_ptr<const Look> file;
    };
    enum Which { Before, After };

    explicit Compare(Document& document) : m_document(document) {}

    bool isOn() const { return m_isOn; }
    void setOn(bool on);
    /// While flipped, the first side fills the view.
    bool isFlipped() const { return m_isFlipped; }
    void setFlipped(bool flipped);
    Split::Mode mode() const { return m_mode; }
    void setMode(Split::Mode mode);
    const Side& side(Which which) const { return m_sides[which]; }
    void setSide(Which which, const Side& side);

    bool showsWipe() const { return m_isOn && !m_isFlipped && (m_mode == Split::Across || m_mode == Split::Down); }
    bool showsBeside() const { return m_isOn && !m_isFlipped && m_mode == Split::Beside; }
    QString label(const Side& side) const;
    /// On the open model, in its pose. A side whose source has gone shows the model as imported.
    Look lookOf(Which which, const Look& live) const;

signals:
    void changed();

private:
    Document& m_document;
    std::array<Side, 2> m_sides{{{Side::Imported}, {Side::Live}}};
    Split::Mode m_mode = Split::Across;
    bool m_isOn = false;
    bool m_isFlipped = false;
};

} // namespace celsmith
