#pragma once

#include "ui/controls/popup.h"
#include "ui/controls/value_access.h"

class QLineEdit;

namespace celsmith {

/// Picks a colour by hue, saturation and value, or as hex. The picture follows at once; Escape goes back.
class ColorPopup : public Popup {
    Q_OBJECT

public:
    ColorPopup(ValueAccess access, QWidget* host);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void moveMarkersTo(Color color);
    void finish(bool cancelled);

    ValueAccess m_access;
    Color m_original;
    QLineEdit* m_hex;
    glm::vec3 m_hsv{0}; ///< Kept apart from the colour, which loses its hue at grey.
    QRectF m_dragged;
};

} // namespace celsmith
