grade:
  image: python:3.11-slim
  timeout: 15 minutes
  interruptible: true
  script:
    - pip install --quiet -r requirements.txt
    - grader check --format junit=junit.xml --html report.html
  artifacts:
    when: always
    expose_as: report
    expire_in: 30 days
    paths: [report.html]
    reports:
      junit: junit.xml
