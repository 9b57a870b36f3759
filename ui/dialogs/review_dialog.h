#pragma once

#include "render/output/review.h"
#include "ui/tasks/files.h"
#include "ui/tasks/render_queue.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QProgressBar;
class QSpinBox;

namespace celsmith {

/// Renders stills, passes, turntables, clips and contact sheets in the background. It keeps its settings.
class ReviewDialog : public QDialog {
    Q_OBJECT

public:
    /// `split` gives the split view as the viewport has it.
    ReviewDialog(Document& document, Files& files, QRhi::Implementation backend, std::function<Split()> split,
                 QWidget* parent);
    ~ReviewDialog() override { m_isCancelled = true; }

    bool isBusy() const { return m_queue.isBusy(); }
    QSize pictureSize() const;
    void reject() override;

signals:
    void pictureSizeChanged();

private:
    QSpinBox* numberBox(const QString& name, int lowest, int highest, int value);
    void listFormats();
    void showWhatApplies();
    RenderJob job() const;
    Review review() const;
    QString suffix() const;
    void start();

    Document& m_document;
    Files& m_files;
    std::function<Split()> m_split;
    QFormLayout* m_form;
    QComboBox* m_kind;
    QComboBox* m_format;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_samples;
    QSpinBox* m_turntable;
    QSpinBox* m_rate;
    QSpinBox* m_first;
    QSpinBox* m_last;
    QLayout* m_range;
    QCheckBox* m_hasPasses;
    QCheckBox* m_transparent;
    QCheckBox* m_keepsShadow;
    QLabel* m_alphaLoss;
    QCheckBox* m_showsSplit;
    QProgressBar* m_progress;
    QPushButton* m_render;
    std::atomic_bool m_isCancelled = false;
    RenderQueue m_queue;
};

} // namespace celsmith
