# Renders one sequence as a Kubernetes Indexed Job, a shard for each pod. Set the image, the
# claim and the arguments, then: kubectl apply -f tools/cluster/sequence-job.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: firn-sequence
spec:
  completionMode: Indexed
  completions: 8 # the number of shards; keep it equal to the N of --shard below
  parallelism: 8
  backoffLimitPerIndex: 3 # a pod that starts again resumes its shard
  podFailurePolicy:
    rules:
      - action: FailJob # bad usage fails the same way every time
        onExitCodes:
          containerName: firn
          operator: In
          values: [2]
      - action: Ignore # an eviction is not the shard's fault
        onPodConditions:
          - type: DisruptionTarget
            status: "True"
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: firn
          image: registry.example/firn # holds a nowindow build and the Vulkan loader
          command: [firn, sequence]
          args:
            - village
            - --output=/data/run
            - --route=walk
            - --frames=9600
            - --size=1920x1080
            - --shard=$(SHARD)/8
          env:
            - name: SHARD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
            - name: NVIDIA_DRIVER_CAPABILITIES
              value: graphics,utility # the Vulkan driver comes with graphics
          resources:
            requests:
              cpu: "8" # PNG encoding
              memory: 4Gi
            limits:
              nvidia.com/gpu: 1
          volumeMounts:
            - name: data
              mountPath: /data
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: firn-data # ReadWriteMany
