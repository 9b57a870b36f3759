#pragma once

#include "render/gpu/gpu.h"
#include "ui/document/document.h"

#include <QLabel>

namespace celsmith {

class EnginePicture;
class Navigation;

/// The words over the viewport: the name of each side, what a click will do, and the time of each pass.
class Captions : public QObject {
    Q_OBJECT

public:
    Captions(Document& document, const Navigation& navigation, const EnginePicture& engine, QWidget* viewport);

    /// None hides them.
    void showSteps(const StepTimes& steps);
    void refresh();

private:
    QLabel* addCaption(const char* name);

    Document& m_document;
    const Navigation& m_navigation;
    const EnginePicture& m_engine;
    QWidget* m_viewport;
    QLabel* m_before;
    QLabel* m_after;
    QLabel* m_prompt;
    QLabel* m_steps;
};

} // namespace celsmith
