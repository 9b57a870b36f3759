#include "ui/dialogs/review_dialog.h"

#include "core/base/files.h"
#include "core/look/presets/library.h"
#include "render/output/contact_sheet.h"
#include "render/output/video.h"
#include "ui/controls/message_box.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>

namespace celsmith {
namespace {

constexpr int sixteenBitFormat = 1;

QLayout* pairOf(QWidget* first, QWidget* second) {
    auto* row = new QHBoxLayout;
    row->addWidget(first, 1);
    row->addWidget(second, 1);
    return row;
}

} // namespace

ReviewDialog::ReviewDialog(Document& document, Files& files, QRhi::Implementation backend, std::function<Split()> split,
                           QWidget* parent)
    : QDialog(parent), m_document(document), m_files(files), m_split(std::move(split)), m_form(new QFormLayout(this)),
      m_kind(new QComboBox), m_format(new QComboBox),
      m_width(numberBox(tr("Width"), 1, largestStillSide, StillOptions().size.width())),
      m_height(numberBox(tr("Height"), 1, largestStillSide, StillOptions().size.height())),
      m_samples(numberBox(tr("Samples"), 1, mostSamples, restingSamples)),
      m_turntable(numberBox(tr("Frames a turn"), 2, mostFrames, Review().turntableFrames)),
      m_rate(numberBox(tr("Frames a second"), 1, 240, int(Review().framesASecond))),
      m_first(numberBox(tr("First frame"), 1, mostFrames, 1)), m_last(numberBox(tr("Last frame"), 0, mostFrames, 0)),
      m_range(pairOf(m_first, m_last)), m_hasPasses(new QCheckBox(tr("With passes"))),
      m_transparent(new QCheckBox(tr("Transparent background"))),
      m_keepsShadow(new QCheckBox(tr("Keep the ground's shadow"))), m_alphaLoss(new QLabel),
      m_showsSplit(new QCheckBox(tr("The split view"))), m_progress(new QProgressBar),
      m_render(new QPushButton(tr("Render…"))), m_queue(backend, QThread::LowPriority) {
    setWindowTitle(tr("Render"));
    setMinimumWidth(380);
    m_kind->setAccessibleName(tr("What to render"));
    m_kind->addItems({tr("Still"), tr("Still with passes"), tr("Turntable"), tr("Clip"), tr("Sheet of looks"),
                      tr("Sheet of materials"), tr("Sheet of light rigs"), tr("Sheet of outlines"),
                      tr("Sheet of screen chains"), tr("Sheet of variants"), tr("Sheet of the face")});
    m_format->setAccessibleName(tr("Format"));
    m_format->setToolTip(tr(
        "EXR holds linear light, and its passes are layers for compositing. Video and GIF need ffmpeg on the path."));
    m_last->setSpecialValueText(tr("to the end"));
    m_progress->setTextVisible(false);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_render, QDialogButtonBox::ActionRole);
    m_render->setDefault(true);

    m_form->addRow(tr("Render"), m_kind);
    m_form->addRow(tr("Size"), pairOf(m_width, m_height));
    for (QSpinBox* box : {m_samples, m_turntable, m_rate}) {
        m_form->addRow(box->accessibleName(), box);
    }
    m_form->addRow(tr("Frames"), m_range);
    m_form->addRow(tr("Format"), m_format);
    m_form->addRow({}, m_hasPasses);
    m_form->addRow({}, m_transparent);
    m_form->addRow({}, m_keepsShadow);
    m_alphaLoss->setWordWrap(true);
    m_form->addRow({}, m_alphaLoss);
    m_form->addRow({}, m_showsSplit);
    m_form->addRow(m_progress);
    m_form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &ReviewDialog::reject);
    connect(m_render, &QPushButton::clicked, this, &ReviewDialog::start);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &ReviewDialog::listFormats);
    connect(m_format, &QComboBox::currentIndexChanged, this, &ReviewDialog::showWhatApplies);
    connect(m_hasPasses, &QCheckBox::toggled, this, &ReviewDialog::showWhatApplies);
    for (QSpinBox* side : {m_width, m_height}) {
        connect(side, &QSpinBox::valueChanged, this, &ReviewDialog::pictureSizeChanged);
    }
    connect(m_transparent, &QCheckBox::toggled, this, &ReviewDialog::showWhatApplies);
    connect(&document.compare(), &Compare::changed, this,
            [this] { m_showsSplit->setChecked(m_document.compare().isOn()); });
    listFormats();
}

void ReviewDialog::listFormats() {
    const QSignalBlocker blocker(m_format);
    const int chosen = m_format->currentIndex();
    const Review wanted = review();
    m_format->clear();
    m_format->addItem(wanted.moves() ? tr("PNG sequence") : tr("PNG"), "png");
    if (wanted.kind != Review::Sheet) {
        m_format->addItem(wanted.moves() ? tr("16-bit PNG sequence") : tr("16-bit PNG"), "png");
        m_format->addItem(wanted.moves() ? tr("EXR sequence") : tr("EXR"), "exr");
    }
    // Not in the loop's head, where GCC 15 destroys a temporary that the first half has skipped.
    const bool offersVideo = wanted.moves() && !ffmpegProgram().isEmpty();
    for (const QString& suffix : offersVideo ? videoSuffixes() : QStringList()) {
        m_format->addItem(suffix.toUpper(), suffix);
    }
    m_format->setCurrentIndex(chosen > 0 && chosen < m_format->count() ? chosen : 0);
    showWhatApplies();
}

QSpinBox* ReviewDialog::numberBox(const QString& name, int lowest, int highest, int value) {
    auto* box = new QSpinBox(this);
    box->setAccessibleName(name);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setRange(lowest, highest);
    box->setValue(value);
    return box;
}

void ReviewDialog::showWhatApplies() {
    const Review wanted = review();
    m_form->setRowVisible(m_turntable, wanted.kind == Review::Turntable);
    m_form->setRowVisible(m_rate, wanted.moves());
    m_form->setRowVisible(m_range, wanted.moves());
    m_form->setRowVisible(m_format, wanted.kind != Review::Sheet);
    m_form->setRowVisible(m_hasPasses, wanted.moves() && suffix() == "exr");
    m_form->setRowVisible(m_transparent, wanted.kind != Review::Sheet);
    const bool isTransparent = wanted.kind != Review::Sheet && m_transparent->isChecked();
    m_alphaLoss->setText(alphaLossOf('.' + suffix()));
    m_form->setRowVisible(m_keepsShadow, isTransparent && keepsAlpha('.' + suffix()));
    m_form->setRowVisible(m_alphaLoss, isTransparent && !m_alphaLoss->text().isEmpty());
    m_form->setRowVisible(m_showsSplit, wanted.kind != Review::Sheet && !wanted.hasPasses());
    m_form->setRowVisible(m_progress, isBusy());
    m_render->setEnabled(!isBusy());
    adjustSize();
}

QSize ReviewDialog::pictureSize() const {
    return {m_width->value(), m_height->value()};
}

Review ReviewDialog::review() const {
    const int index = m_kind->currentIndex();
    const bool showsVariants = index == m_kind->count() - 2;
    const bool showsFace = index == m_kind->count() - 1;
    Review review{Review::Kind(std::min(index, int(Review::Sheet))),
                  m_turntable->value(),
                  double(m_rate->value()),
                  m_first->value(),
                  m_last->value() > 0 ? m_last->value() : mostFrames,
                  index >= Review::Sheet && !showsVariants && !showsFace ? builtInSheet(LookKind(index - Review::Sheet))
                                                                         : std::vector<Preset>(),
                  showsVariants,
                  showsFace};
    review.framesHavePasses = review.moves() && suffix() == "exr" && m_hasPasses->isChecked();
    return review;
}

RenderJob ReviewDialog::job() const {
    RenderJob job{m_document.posedLook(),
                  m_document.scene(),
                  m_document.camera(),
                  {.size = pictureSize(),
                   .samples = m_samples->value(),
                   .hasSixteenBits = m_format->currentIndex() == sixteenBitFormat},
                  {m_document.path()}};
    if (m_transparent->isVisible() && m_transparent->isChecked()) {
        job.still.makeTransparent(m_keepsShadow->isChecked());
    }
    if (m_showsSplit->isVisible() && m_showsSplit->isChecked()) {
        job.still.view = "split";
        job.still.split = m_split();
        job.still.before = m_document.compare().lookOf(Compare::Before, job.look);
        job.look = m_document.compare().lookOf(Compare::After, job.look);
    }
    job.look.camera = job.camera;
    return job;
}

QString ReviewDialog::suffix() const {
    return m_format->currentData().toString();
}

void ReviewDialog::start() {
    const Review wanted = review();
    const QString suffix = this->suffix();
    QString path = QFileDialog::getSaveFileName(this, tr("Render"), m_files.suggestedPath("_render." + suffix),
                                                "*." + suffix, nullptr, QFileDialog::DontConfirmOverwrite);
    if (path.isEmpty() || !m_document.scene()) {
        return;
    }
    path += path.endsWith('.' + suffix, Qt::CaseInsensitive) ? QString() : '.' + suffix;
    QStringList present = reviewFiles(job(), wanted, path);
    if (const auto spares = checkSparesInputs(present, inputsOf(job(), wanted)); !spares) {
        m_files.report(tr("Cannot Render"), spares.error().message);
        return;
    }
    present.removeIf([](const QString& file) { return !QFile::exists(file); });
    if (!present.isEmpty() &&
        !confirm(this, tr("Replace Files"), tr("Replace these files?\n\n%1").arg(present.mid(0, 12).join('\n')))) {
        return;
    }

    m_isCancelled = false;
    m_progress->setValue(0);
    const Progress progress = [this](double done) {
        QMetaObject::invokeMethod(m_progress, &QProgressBar::setValue, Qt::QueuedConnection, int(done * 100));
        return !m_isCancelled;
    };
    m_queue.run(
        [=, job = job()](StillRenderer& renderer) { return renderReview(renderer, job, wanted, path, progress); },
        [this, path](const Result<>& done) {
            showWhatApplies();
            if (done) {
                emit m_files.noticed(tr("Rendered %1").arg(path));
                accept();
            } else if (!m_isCancelled) {
                m_files.report(tr("Cannot Render"), done.error().message);
            }
        });
    showWhatApplies();
}

void ReviewDialog::reject() {
    m_isCancelled = true;
    QDialog::reject();
}

} // namespace celsmith
